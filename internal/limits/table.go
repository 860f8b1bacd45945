package limits

import "time"

// The budgets. The columns are for one player, for all the guests at an address,
// and for everyone at an address. The last two leave room for a class of 60.
var (
	chat        = budget("lines", perSecond(5, 1), perSecond(60, 3), perSecond(300, 5)).refusing("Not sent")
	actions     = budget("requests", perSecond(30, 2), perSecond(400, 10), perSecond(600, 20))
	lookups     = budget("look-ups", perSecond(40, 4), perSecond(300, 60), perSecond(400, 80))
	reports     = budget("reports", perSecond(200, 20), perSecond(200, 20), perSecond(400, 40))
	settings    = budget("changes of settings", perSecond(100, 10), perSecond(600, 20), perSecond(1200, 40))
	wrongCodes  = budget("wrong codes", perMinute(5, 6), none, perMinute(20, 10))
	newAccounts = budget("new accounts", none, none, perMinute(120, 1))
	connections = budget("new connections", none, none, perSecond(300, 5))
	sessions    = budget("SSH sessions", none, none, perSecond(200, 20))
)

// The requests, with what each takes from which budget.
var (
	Say         = request(chat, 1, "`Say`, or a line typed in a terminal, commands included")
	Hello       = request(actions, 1, "`Hello`")
	Join        = request(actions, 1, "`Join`, or entering a room in a terminal")
	Register    = request(actions, 2, "asking for an account")
	Rename      = request(actions, 2, "`Rename`")
	NewLinkCode = request(actions, 1, "`NewLinkCode`")
	Link        = request(actions, 1, "`Link`, or the command `link`")
	ListDevices = request(actions, 1, "`ListDevices`")
	Unlink      = request(actions, 2, "`Unlink`")
	SignIn      = request(lookups, 1, "signing in with `Hello` or `Join`")
	ListRooms   = request(lookups, 1, "`ListRooms`, or a refresh of the terminal's lobby")
	ProposeName = request(reports, 2, "the name that a terminal proposes to a newcomer")
	Report      = request(reports, 1, "a leaderboard, a profile, the rooms or `help`: by command, in a terminal or under `/api`")
	Screen      = request(reports, 2, "a command that opens the menu or a game")
	SaveSetting = request(settings, 1, "`SaveSetting`, or a change in the terminal's settings")
	WrongCode   = request(wrongCodes, 1, "a link code that is wrong")
	NewAccount  = request(newAccounts, 1, "an account that is made")
	Connect     = request(connections, 1, "a connection to SSH, `/ws`, `/rtc` or `/chat`")
	Session     = request(sessions, 1, "an SSH session")
)

func perSecond(burst, count int) Rate { return Rate{burst, count, time.Second} }

func perMinute(burst, count int) Rate { return Rate{burst, count, time.Minute} }
