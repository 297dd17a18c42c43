# Table Timer: the mark that `tabletimer flash` looks for.
import sys

sys.path[:] = ["/tabletimer"]
app = __import__("loader").load()
app.run()
