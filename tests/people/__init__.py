"""Modelled players, who know the players' page and only see and hear what the table gives out."""
