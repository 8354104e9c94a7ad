"""Figures. Each function takes data and draws it; none trains a model."""
