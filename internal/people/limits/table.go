package limits

import "time"

// MaxMessage is the largest message that a client may send, in bytes.
const MaxMessage = 8 << 10

// The budgets. The columns are for one player, for all the guests at an address,
// and for everyone at an address. The last two leave room for a class of 60.
var (
	chat        = budget("lines", perSecond(5, 1), perSecond(60, 3), perSecond(300, 5)).refusing("Not sent")
	relayed     = budget("relayed lines", perSecond(5, 1), none, perSecond(320, 20)).refusing("Not sent")
	actions     = budget("requests", perSecond(30, 2), perSecond(400, 10), perSecond(600, 20))
	lookups     = budget("look-ups", perSecond(40, 4), perSecond(300, 60), perSecond(400, 80))
	reports     = budget("reports", perSecond(200, 20), perSecond(200, 20), perSecond(400, 40))
	settings    = budget("changes of settings", perSecond(100, 10), perSecond(600, 20), perSecond(1200, 40))
	ownMessages = budget("game messages", perSecond(5000, 2000), none, perSecond(40000, 20000))
	answers     = budget("answers", perSecond(20, 5), perSecond(600, 100), perSecond(1200, 200))
	wrongCodes  = budget("wrong codes", perMinute(5, 6), none, perMinute(20, 10))
	exports     = budget("downloads of data", perMinute(3, 1), none, perMinute(60, 6))
	results     = budget("lists of results", perMinute(20, 12), perMinute(20, 12), perMinute(60, 30))
	replays     = budget("replays", perMinute(40, 30), perMinute(120, 60), perMinute(200, 120))
	playing     = budget("orders to a replay", perSecond(120, 60), perSecond(400, 200), perSecond(600, 300))
	jumps       = budget("jumps in a replay", perSecond(90, 15), perSecond(300, 60), perSecond(400, 80))
	newAccounts = budget("new accounts", none, none, perMinute(120, 1))
	tournaments = budget("new tournaments", perMinute(6, 1), none, perMinute(30, 2))
	keptSeats   = budget("kept seats", none, none, perMinute(128, 30))
	shortRounds = budget("short rounds", none, none, perMinute(120, 30)).refusing("This round is not stored")
	connections = budget("new connections", none, none, perSecond(300, 5))
	adminTries  = budget("tries for an admin", none, none, perSecond(20, 1))
	sessions    = budget("SSH sessions", none, none, perSecond(200, 20))
	sockets     = budget("HTTP connections", none, none, perSecond(2000, 100))
	pages       = budget("HTTP requests", none, none, perSecond(12000, 200))
	packets     = budget("packets", perSecond(4000, 1000), perSecond(12000, 4000), perSecond(20000, 6000))
	sshBytes    = budget("bytes of SSH input", none, none, perSecond(1<<20, 256<<10))
)

// The requests, with what each takes from which budget. A request is paid for
// with [Payer.Spend] where it is served. The manual's tables are made from these.
var (
	Say             = request(chat, 1, "`Say`, or a line typed in a terminal, with any command that is not for a room")
	RelayLine       = request(relayed, 1, "a line on `/chat`")
	Hello           = request(actions, 1, "`Hello`")
	Join            = request(actions, 1, "`Join`, or entering a room in a terminal")
	Order           = request(actions, 1, "a command for a room, such as `/kick` or `/side`, typed or from its menu")
	Register        = request(actions, 2, "asking for an account")
	Rename          = request(actions, 2, "`Rename`, or a guest's choice of a name")
	NewLinkCode     = request(actions, 1, "`NewLinkCode`")
	Link            = request(actions, 1, "`Link`, or the command `link`")
	ListDevices     = request(actions, 1, "`ListDevices`")
	Unlink          = request(actions, 2, "`Unlink`")
	NewRecoveryCode = request(actions, 2, "`NewRecoveryCode`")
	DeleteAccount   = request(actions, 2, "`DeleteAccount`, or the command `erase`")
	Export          = request(exports, 1, "`/api/account`, or the command `export`")
	Results         = request(results, 1, "`/api/results`, or the commands `results` and `replays`")
	OpenReplay      = request(replays, 1, "a replay that is watched or downloaded")
	ReplayOrder     = request(playing, 1, "`ControlReplay`")
	ReplayJump      = request(jumps, 1, "a seek, a jump to a kill or a step back")
	TournamentOrder = request(actions, 1, "`OrderTournament`, or the same in a terminal or by command")
	NewTournament   = request(tournaments, 1, "a tournament that is made")
	Follow          = request(lookups, 2, "`FollowTournament`, or opening a tournament in a terminal")
	ListTournaments = request(lookups, 1, "`ListTournaments`, or a refresh of the terminal's list")
	SignIn          = request(lookups, 1, "signing in, with the first `Hello`, `Join` or `Link`")
	ListRooms       = request(lookups, 1, "`ListRooms`, or a refresh of the terminal's lobby")
	Report          = request(reports, 1, "a leaderboard, a daily board, a profile, the rooms or `help`: by command, in a terminal or under `/api`")
	Screen          = request(reports, 2, "a command that opens the menu or a game")
	ProposeName     = request(reports, 2, "the name that a terminal proposes to a newcomer")
	LowerPage       = request(reports, 3, "a leaderboard with `offset` or `player`, in addition")
	ListIgnored     = request(reports, 20, "`/ignore` with no name")
	SaveSetting     = request(settings, 1, "`SaveSetting`, or a change in the terminal's settings")
	OwnAction       = request(ownMessages, 1, "an action of a game's own")
	Delivery        = request(ownMessages, 1, "each player to whom its handler sends something")
	Answer          = request(answers, 1, "`Answer`, or an answer to a game's question in a terminal")
	WrongCode       = request(wrongCodes, 1, "a link code that is wrong")
	NewAccount      = request(newAccounts, 1, "an account that is made")
	KeepSeat        = request(keptSeats, 1, "losing the connection in a seat; past the limit the seat is freed")
	ShortRound      = request(shortRounds, 1, "a round that is set to last under 20 s, or is cut short or has no clock and ends by then; past the limit it is not stored")
	Connect         = request(connections, 1, "a connection to SSH, `/ws` or `/chat`, or an offer to `/rtc`")
	AdminTry        = request(adminTries, 1, "an SSH connection past the limits, in case it is an admin's")
	Session         = request(sessions, 1, "an SSH session")
	Socket          = request(sockets, 1, "a connection to the HTTP port; past the limit it is closed")
	Page            = request(pages, 1, "any HTTP request, a game's own routes included")
	Packet          = request(packets, 1, "any message or WebSocket ping, and each 128 bytes of it; all that `Pong`, `Ready`, `Leave` and inputs cost")
	Refused         = request(packets, 10, "a message that gets an `Error`")
	SSHByte         = request(sshBytes, 1, "a byte from an SSH client: keys, resizes and all")
	Key             = request(sshBytes, 2, "each of those bytes that is typed or pasted, in addition")
	KeyPress        = request(sshBytes, 16, "each key that is pressed and not pasted, in addition")
)

// The places: what an address may have open at once. With no number, it is
// [Addresses.Max].
var (
	Connection  = place(0, "connections", "to SSH, `/ws`, `/rtc` and `/chat`. Each further session on an SSH connection counts as one")
	Preview     = place(0, "previews", "connections that have only asked to watch any public room, as the front page's second one does")
	LargeWindow = place(8, "large windows", "terminals that are drawn in more than 200 by 60. Further ones are drawn in that much")
	Offer       = place(16, "WebRTC offers", "that have not yet connected")
	Undecided   = place(128, "waiting connections", "to `/ws`, past the limit on connections, until their first message shows whether they are previews")
	AdminSpare  = place(4, "spare connections", "to SSH, past the limit on connections, on which only an admin's key gets in")
)

func perSecond(burst, count int) Rate { return Rate{burst, count, time.Second} }

func perMinute(burst, count int) Rate { return Rate{burst, count, time.Minute} }
