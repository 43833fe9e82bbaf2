# IPython runs this as it starts. It learns the name `%%manim`, and imports manimgx only when a cell uses it.

__import__("IPython").get_ipython().magics_manager.register_lazy("manim", "manimgx")
