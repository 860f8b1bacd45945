package keyfile

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// harmless options concern what Hovershell never offers, or ask for no more
// than it does anyway. One that is unknown or malformed has its line skipped, as
// by sshd.
var harmless = regexp.MustCompile(`^((no-)?(agent-forwarding|port-forwarding|x11-forwarding|user-rc|touch-required)|no-verify-required|` +
	`environment="\w+=(\\"|[^"])*"|tunnel="(\d+|any)"|permitlisten="` + port + `"|permit(listen|open)="([\w.*-]+|\[[\da-f:.]+\]):` + port + `")$`)

const port = `([1-9]\d{0,4}|\*)`

var expiryTime = regexp.MustCompile(`^expiry-time="(\d{8}|\d{12}|\d{14})(z|utc)?"$`)

// keyOptions are what a line's options ask for.
type keyOptions struct {
	expires time.Time
	// unmet names the options that cannot be enforced.
	unmet []string
	// confines is set if sshd would take the line and restrict the key, and so
	// never come to a later line for it.
	confines bool
}

func readOptions(options []string) (asked keyOptions) {
	var noTerminal string // the option that forbids one
	for _, written := range options {
		option := strings.ToLower(written)
		name, _, _ := strings.Cut(written, "=")
		switch expires, isExpiry := readExpiry(option); {
		case harmless.MatchString(option):
		case option == "restrict", option == "no-pty":
			noTerminal = name
		case option == "pty":
			noTerminal = ""
		case isExpiry:
			if asked.expires.IsZero() || expires.Before(asked.expires) {
				asked.expires = expires
			}
		case strings.EqualFold(name, "expiry-time"):
			asked.unmet = append(asked.unmet, name+` unless it is like "20301231" or "203012312359Z"`)
		default:
			asked.unmet = append(asked.unmet, name)
			asked.confines = asked.confines || strings.EqualFold(name, "command") || option == "verify-required"
		}
	}
	if noTerminal != "" {
		asked.unmet, asked.confines = slices.Insert(asked.unmet, 0, noTerminal), true
	}
	return asked
}

func readExpiry(option string) (expires time.Time, ok bool) {
	parts := expiryTime.FindStringSubmatch(option)
	if parts == nil {
		return expires, false
	}
	digits, zone := parts[1], time.Local
	if parts[2] != "" {
		zone = time.UTC
	}
	expires, err := time.ParseInLocation("20060102150405"[:len(digits)], digits, zone)
	return expires, err == nil && expires.Unix() > 0
}
