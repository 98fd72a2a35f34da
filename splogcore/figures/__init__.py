"""Values -> what a picture needs: colours, captions and sentences."""
