"""An inference trace as data for the player: frames, pictures, formulas, tables and costs."""
