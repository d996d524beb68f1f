# The study layer.
