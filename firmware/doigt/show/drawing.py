from doigt.show.trace_plot import FORMATS as FORMATS
