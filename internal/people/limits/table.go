package limits

import "time"

// MaxMessage is the largest message that a client may send, in bytes.
const MaxMessage = 8 << 10

// The budgets. Requests draw on those that are exported. The columns are for one player,
// for all the guests at an address, and for everyone at an address.
// The last two leave room for a class of 60.
var (
	Lines        = budget("lines", perSecond(5, 1), perSecond(60, 3), perSecond(300, 5)).refusing("Not sent")
	relayed      = budget("relayed lines", perSecond(5, 1), none, perSecond(320, 20)).refusing("Not sent")
	Requests     = budget("requests", perSecond(30, 2), perSecond(400, 10), perSecond(600, 20))
	LookUps      = budget("look-ups", perSecond(40, 4), perSecond(300, 60), perSecond(400, 80))
	Reports      = budget("reports", perSecond(200, 20), perSecond(200, 20), perSecond(400, 40))
	Settings     = budget("changes of settings", perSecond(100, 10), perSecond(600, 20), perSecond(1200, 40))
	ownMessages  = budget("game messages", perSecond(5000, 2000), none, perSecond(40000, 20000))
	Answers      = budget("answers", perSecond(20, 5), perSecond(600, 100), perSecond(1200, 200))
	wrongCodes   = budget("wrong codes", perMinute(5, 6), none, perMinute(20, 10))
	Exports      = budget("downloads of data", perMinute(3, 1), none, perMinute(60, 6))
	ResultLists  = budget("lists of results", perMinute(20, 12), perMinute(20, 12), perMinute(60, 30))
	Replays      = budget("replays", perMinute(40, 30), perMinute(120, 60), perMinute(200, 120))
	replayBytes  = budget("kilobytes of replays", perSecond(64000, 500), none, perSecond(256000, 1000))
	reportBytes  = budget("kilobytes of reports", perSecond(16000, 100), none, perSecond(32000, 200))
	ReplayOrders = budget("orders to a replay", perSecond(120, 60), perSecond(400, 200), perSecond(600, 300))
	jumps        = budget("jumps in a replay", perSecond(90, 10), perSecond(300, 12), perSecond(400, 14))
	previews     = budget("link previews", none, none, perSecond(400, 10))
	pictures     = budget("units of pictures", perMinute(40, 20), none, perMinute(120, 40))
	spritePixels = budget("megapixels of sprites", perMinute(150, 10), none, perMinute(300, 20))
	spriteBytes  = budget("kilobytes of sprites", perSecond(12000, 20), none, perSecond(64000, 500))
	newAccounts  = budget("new accounts", none, none, perMinute(120, 1))
	tournaments  = budget("new tournaments", perMinute(6, 1), none, perMinute(30, 2))
	brackets     = budget("units of brackets", perSecond(48000, 2000), perSecond(80000, 3000), perSecond(160000, 6000))
	calls        = budget("calls", perHour(2, 12), perHour(10, 30), perHour(30, 60)).refusing("Not sent")
	challenges   = budget("challenges", perMinute(6, 1), perMinute(30, 6), perMinute(60, 12)).refusing("Not sent")
	invitations  = budget("invitations", perMinute(6, 1), perMinute(30, 6), perMinute(60, 12)).refusing("Not sent")
	arrivals     = budget("notices of arrival", perHour(6, 30), perMinute(30, 4), perMinute(60, 8))
	lobbyAlerts  = budget("notices of lobby chat", perMinute(3, 2), perMinute(15, 6), perMinute(30, 12))
	leftMessages = budget("waiting messages", perHour(20, 60), perHour(30, 60), perHour(200, 120)).refusing("Not sent")
	complaints   = budget("reports of players", perHour(3, 6), perHour(10, 12), perHour(30, 30)).refusing("Not sent")
	keptSeats    = budget("kept seats", none, none, perMinute(128, 30))
	shortRounds  = budget("short rounds", none, none, perMinute(120, 30)).refusing("This round is not stored")
	connections  = budget("new connections", none, none, perSecond(300, 5))
	adminTries   = budget("tries for an admin", none, none, perSecond(20, 1))
	sessions     = budget("SSH sessions", none, none, perSecond(200, 20))
	sockets      = budget("HTTP connections", none, none, perSecond(2000, 100))
	pages        = budget("HTTP requests", none, none, perSecond(12000, 200))
	packets      = budget("packets", perSecond(4000, 1000), perSecond(12000, 4000), perSecond(20000, 6000))
	sshBytes     = budget("bytes of SSH input", none, none, perSecond(1<<20, 256<<10))
)

// The charges: what is paid for beside a request's own cost, which is in its row in
// package request. Each is spent where it arises. The manual's table is made from these.
var (
	RelayLine      = charge(relayed, 1, "a line on `/chat`")
	Register       = charge(Requests, 2, "asking for an account")
	ReplayJump     = charge(jumps, 1, "a seek, a jump to a kill or a step back")
	ReplayKilobyte = charge(replayBytes, 1, "each kilobyte of a replay that nobody else has open, and again of a replay or a GIF that is downloaded")
	LinkPreview    = charge(previews, 1, "the page, or the picture of a link; past the limit the page comes without its preview")
	DrawCard       = charge(pictures, 1, "the picture of a link, unless it is cached")
	DrawGIF        = charge(pictures, 5, "a GIF, unless it is cached")
	DrawSprites    = charge(spritePixels, 1, "each million pixels of sprites or of a map, unless that size is cached; past the limit the terminal gets cells")
	SendSprites    = charge(spriteBytes, 1, "each kilobyte of them that a terminal is sent; past the limit it gets cells")
	ReportKilobyte = charge(reportBytes, 1, "each kilobyte of `rooms`, `results`, `export` and their routes under `/api`")
	ListedRooms    = charge(LookUps, 1, "each 64 rooms in a `RoomList`, in addition")
	NewTournament  = charge(tournaments, 1, "a tournament that is made")
	SignIn         = charge(LookUps, 1, "signing in, with the first `Hello`, `Join` or `Link`")
	LowerPage      = charge(Reports, 3, "a leaderboard with `offset` or `player`, in addition")
	ProfileCharts  = charge(Reports, 2, "a profile with its charts, in addition")
	ListIgnored    = charge(Reports, 20, "`/ignore` with no name")
	OwnAction      = charge(ownMessages, 1, "an action of a game's own")
	Delivery       = charge(ownMessages, 1, "each player to whom its handler sends something")
	WrongCode      = charge(wrongCodes, 1, "a link code that is wrong")
	NewAccount     = charge(newAccounts, 1, "an account that is made")
	Call           = charge(calls, 1, "a call for opponents")
	Challenge      = charge(challenges, 1, "a challenge")
	Invitation     = charge(invitations, 1, "an invitation to a room")
	Arrival        = charge(arrivals, 1, "coming online, or sitting down in a public room; past the limit nobody is told")
	LobbyAlert     = charge(lobbyAlerts, 1, "a line in the lobby; past the limit it is not passed on to players in rooms")
	WaitingMessage = charge(leftMessages, 1, "a direct message to someone who is away or appears offline, in addition to its line")
	ReportPlayer   = charge(complaints, 1, "`/report`, once its player is found")
	KeepSeat       = charge(keptSeats, 1, "losing the connection in a seat; past the limit the seat is freed")
	ShortRound     = charge(shortRounds, 1, "a round that is set to last under 20 s, or is cut short or has no clock and ends by then; past the limit it is not stored")
	Connect        = charge(connections, 1, "a connection to SSH, `/ws` or `/chat`, or an offer to `/rtc`")
	AdminTry       = charge(adminTries, 1, "an SSH connection past the limits, in case it is an admin's")
	Session        = charge(sessions, 1, "an SSH session")
	Socket         = charge(sockets, 1, "a connection to the HTTP port; past the limit it is closed")
	Page           = charge(pages, 1, "any HTTP request, a game's own routes included")
	Script         = charge(pages, 100, "the page's script, which is most of its size")
	ViewFile       = charge(pages, 1, "each 16 KiB of a file of a game's own view, in addition")
	Packet         = charge(packets, 1, "any message or WebSocket ping, and each 128 bytes of it; all that `Pong`, `Ready`, `Leave` and inputs cost")
	Refused        = charge(packets, 10, "a message that gets an `Error`")
	SSHByte        = charge(sshBytes, 1, "a byte from an SSH client: keys, resizes and all")
	Key            = charge(sshBytes, 2, "each of those bytes that is typed or pasted, in addition")
	KeyPress       = charge(sshBytes, 16, "each key that is pressed and not pasted, in addition")
)

// The charges for a tournament's rows, which are its entrants and its matches.
var (
	WrittenBracketRow = charge(brackets, 4, "each entrant and match that `tournament show` or `/api/tournaments` writes out")
	SentBracketRow    = charge(brackets, 2, "each that is sent in answer to following, entering or an order, and each tournament in a list")
	KeptBracketRow    = charge(brackets, 1, "each of a large league that has not changed since it was last written out, of a tournament that is given an order, and of one that is over")
)

// The places: what an address may have open at once. With no number, it is
// [Addresses.Max].
var (
	Connection   = place(0, "connections", "to SSH, `/ws`, `/rtc` and `/chat`. Each further session on an SSH connection counts as one")
	Preview      = place(0, "previews", "connections that have only asked to watch any public room, as the front page's second one does")
	LargeWindow  = place(8, "large windows", "terminals that are drawn in more than 200 by 60. Further ones are drawn in that much")
	WaitingShell = place(0, "waiting shells", "each `ssh HOST wait` that has its connection to itself, which then counts as no other")
	Offer        = place(16, "WebRTC offers", "that have not yet connected")
	Undecided    = place(128, "waiting connections", "to `/ws`, past the limit on connections, until their first message shows whether they are previews")
	AdminSpare   = place(4, "spare connections", "to SSH, past the limit on connections, on which only an admin's key gets in")
)

func perSecond(burst, count int) Rate { return Rate{burst, count, time.Second} }

func perMinute(burst, count int) Rate { return Rate{burst, count, time.Minute} }

func perHour(burst, count int) Rate { return Rate{burst, count, time.Hour} }
