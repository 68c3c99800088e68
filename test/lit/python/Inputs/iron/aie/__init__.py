"""A miniature with the seams of IRON, which builds MLIR as text."""
