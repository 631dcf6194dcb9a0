"""BattleScribe's formats, version 2.03, which New Recruit also reads."""
