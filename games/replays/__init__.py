"""Looking back on ended games: timelines, odds, reviews and retries."""
