package store

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// lookalikes turns the Cyrillic and Greek letters that pass for Latin ones, in
// either case, into those.
var lookalikes = strings.NewReplacer(
	"а", "a", "в", "b", "с", "c", "ԁ", "d", "е", "e", "н", "h", "һ", "h", "і", "i", "ӏ", "l", "м", "m",
	"о", "o", "р", "p", "ѕ", "s", "т", "t", "у", "y", "α", "a", "β", "b", "ε", "e", "η", "h", "ι", "i",
	"μ", "m", "ν", "n", "ο", "o", "ρ", "p", "τ", "t", "υ", "u", "ı", "i", "ɡ", "g", "ɑ", "a",
)

// obfuscated matches any of words however it is disguised: "r00t", "a.d.m.i.n".
func obfuscated(words ...string) string {
	disguises := map[rune]string{'a': "[a4@]", 'e': "[e3]", 'i': "[il1!|]", 'l': "[il1!|]", 'o': "[o0]", 's': "[s5$]", 't': "[t7]"}
	patterns := make([]string, len(words))
	for i, word := range words {
		var letters []string
		for _, r := range word {
			letter, ok := disguises[r]
			if !ok {
				letter = string(r)
			}
			letters = append(letters, letter)
		}
		patterns[i] = strings.Join(letters, `[[:punct:]]*`)
	}
	return "(" + strings.Join(patterns, "|") + ")"
}

// wholeName matches a word with nothing but digits and punctuation around it.
func wholeName(word string) string { return `^\PL*` + word + `\PL*$` }

// wholeWord matches a word that no letter touches: "admin_ann" but not "badminton".
func wholeWord(word string) string { return `(^|\PL)` + word + `($|\PL)` }

var roles = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"staff", regexp.MustCompile(wholeWord(obfuscated("admin", "admins", "administrator", "sysadmin", "moderator", "staff")))},
	{"staff", regexp.MustCompile(wholeName(obfuscated("root", "mod", "operator", "sysop", "support", "official")))},
	{"the server", regexp.MustCompile(wholeName(obfuscated("server", "system", "hovershell")))},
	{"a guest", regexp.MustCompile(wholeName(obfuscated("guest")))},
	{"a guest", regexp.MustCompile(`^` + obfuscated("guest") + `-|[[({<]` + obfuscated("guest") + `[])}>]`)},
	{"a bot", regexp.MustCompile(wholeName(obfuscated("bot")))},
	{"a bot", regexp.MustCompile(`[[({<]` + obfuscated("bot") + `[])}>]`)},
}

// reservedRole names the role that a name, given as its key, could be taken for.
func reservedRole(key string) string {
	unaccented := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(key))
	plain := lookalikes.Replace(unaccented)
	for _, role := range roles {
		if role.pattern.MatchString(plain) {
			return role.name
		}
	}
	return ""
}
