package duel

import (
	"cmp"
	"os"
)

// loopback is where every bot's listener is.
const loopback = "127.0.0.1"

// environment returns the variables of a bot that is to connect to a listener. Any proxy stays
// in force for the bot's other connections. Libraries differ in which spelling of
// no_proxy they read, so both are set.
func environment(l *listener) []string {
	direct := cmp.Or(os.Getenv("no_proxy"), os.Getenv("NO_PROXY"))
	switch direct {
	case "*": // in a list, it would no longer mean every host
	case "":
		direct = loopback
	default:
		direct += "," + loopback
	}
	return append(os.Environ(), "HOVERSHELL_URL="+l.url, "HOVERSHELL_SOCKET="+l.path, "PYTHONUNBUFFERED=1", "no_proxy="+direct, "NO_PROXY="+direct)
}
