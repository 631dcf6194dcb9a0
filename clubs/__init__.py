"""A club, which outlasts its campaigns: members, meetings, letters and stories."""
