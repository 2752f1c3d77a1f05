"""The cards beside and under the map."""
