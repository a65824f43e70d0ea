from doigt.runtime.retry import Retry

Returning = Retry
