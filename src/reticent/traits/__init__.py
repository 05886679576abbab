"""What style gives away: profilers and their calibration."""
