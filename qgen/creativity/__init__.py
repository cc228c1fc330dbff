"""Scores for readers' own metaphors (DiStefano et al.) and prose (Zhang et al.)."""
