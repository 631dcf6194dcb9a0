"""The battle companion: all that two players must remember while they fight."""
