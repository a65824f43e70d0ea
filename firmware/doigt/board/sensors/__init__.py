"""The sensing process, and each kind of sensor behind the protocol of `source`."""
