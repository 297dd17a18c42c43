# Table Timer: keep this line.
import sys

sys.path[:] = ["/tabletimer"]
app = __import__("loader").load()
app.run()
