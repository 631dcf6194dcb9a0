"""What the demo's members write. It is their text, and so is not translated."""

VICTORIES = (
    "{enemy} came down the road to {city} in fine order, and I had rolled a 1 for pips three times running. "
    "Then the muskets found the range. I shall be telling this one for some time.",
    "I hid the cavalry behind the wood and spent an hour not looking at them. "
    "{enemy} noticed at last, one bound too late. Sake is on me.",
    "The ashigaru held the ford outside {city} for six bounds against everything {enemy} had. "
    "I finished painting them at two that morning. The varnish was still tacky.",
    "No plan at all: straight up the middle, and the dice did the rest. "
    "{enemy} deserved better, and was very decent about it.",
)
DEFEATS = (
    "The chronicles will call it a defeat. I call it a withdrawal from {city}, at some speed. "
    "{enemy} should not unpack.",
    "All went well until my general decided to lead by example. The example was noted, and not followed.",
    "I have checked the dice, and I am sorry to say that they are fair. Well played, {enemy}.",
)
CONTINGENT = (
    "We marched all night to {city} with every man we could spare, and were given the swamp to guard. "
    "Nobody got through the swamp."
)
RAID = (
    "Neither of us had a battle that night, so I went to see about the rice at {city}. "
    "Done in fifty minutes, with time left to help put the tables away."
)

# From, to, and the text. Besides a clan, a letter can go to "all" or to "allies".
LETTERS = (
    ("Oda", "all", "Welcome to the second year. We have the hall every Tuesday from seven. Bring hills."),
    ("Date", "all", "I can come only once a month, so kindly attack me on those nights."),
    ("Shimazu", "all", "Shimazu has carried Mori's baggage long enough. Our banners are our own again."),
    ("Mori", "all", "Mori has read this with interest, and is on the way."),
    ("Oda", "allies", "I mean to hold Kyoto by winter. Stay one road from me, and send what you can spare."),
    ("Hojo", "allies", "Three elements are yours, my lord, as ever."),
    ("Uesugi", "Hojo", "Oda's eyes are all on Kyoto. A vassal with any spirit would rise now."),
    ("Hojo", "Uesugi", "I have no idea what you mean. Which turn?"),
    ("Takeda", "Oda", "Uesugi has been writing to your vassal. I thought that an ally would want to know."),
)
