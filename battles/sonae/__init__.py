"""Sonae battles: a quick game for big battles, in which each unit is one lord's mixed force."""
