"""English function words. Negations are not among them: they change what a text says."""

_GROUPS = (
    "a an the this that these those each every either any some such both all another other",
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves",
    "he him his himself she her hers herself it its itself they them their theirs themselves",
    "who whom whose which what when where why how there here",
    "am is are was were be been being have has had having do does did doing",
    "will would shall should can could may might must",
    "about above across after against along among around at before behind below between by down",
    "during for from in into of off on onto out over through to toward towards under until up",
    "upon with within",
    "and or but if then than so as because while although though whether since unless yet",
    "also just only too very more most again",
    "i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll",
    "she's she'd she'll it's they're they've they'd they'll that's there's here's who's what's",
    "let's",
)

FUNCTION_WORDS = frozenset(word for group in _GROUPS for word in group.split())
