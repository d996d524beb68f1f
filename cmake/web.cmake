# The web layer.
