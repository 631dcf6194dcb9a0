"""Who plays a clan beside its first player: a partner, a deputy, or a stand-in for one battle."""
