"""The throws that were really made, against their odds."""
