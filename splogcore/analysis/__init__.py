"""Space -> what it says: neighbours, scores, diagnoses, searches, groups and UMAP."""
