"""An account's life and its pages: signing up, merging, deletion, export, profiles, friends."""
