"""The colours of every figure, explorer and page."""

# From Paul Tol's colour-blind-safe schemes. The first four mean nothing else in any figure.
COLOURS = {
    "TP": "#0077BB",
    "FP": "#DDAA33",
    "FN": "#CC3311",
    "TN": "#BBBBBB",
    "precision": "#AA3377",
    "recall": "#009988",
    "F1": "#222222",
    "SGD": "#332288",
    "forest": "#117733",
}
INK = "#222222"
MUTED = "#666666"
TEXT_ON = {"TN": INK, "FP": INK, "FN": "white", "TP": "white"}
