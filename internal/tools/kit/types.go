package kit

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	importedType = regexp.MustCompile(`(?m)^/\*\* @typedef \{import\('\./protocol\.js'\)\.(\w+)\} \w+ \*/\n`)
	typedef      = regexp.MustCompile(`(?m)^/\*\*\n(?: \* .*\n)*? \* @typedef \{object\} (\w+)\n(?: \* .*\n)* \*/\n`)
	propertyType = regexp.MustCompile(`@property \{([A-Z]\w*)`)
)

// viewTypes returns the checkout's view.js as a file that stands alone: in place of
// its imports, it has the types of those messages and of all that they hold.
func viewTypes(engine string) (string, error) {
	contract, err := os.ReadFile(filepath.Join(engine, "wsbridge", "web", "view.js"))
	if err != nil {
		return "", fmt.Errorf("--engine must name a checkout of Hovershell: %w", err)
	}
	protocol, err := os.ReadFile(filepath.Join(engine, "wsbridge", "web", "protocol.js"))
	if err != nil {
		return "", fmt.Errorf("--engine must name a checkout of Hovershell: %w", err)
	}
	messages := map[string]string{}
	for _, found := range typedef.FindAllStringSubmatch(lineFeeds(protocol), -1) {
		messages[found[1]] = found[0]
	}
	var needed []string
	for _, found := range importedType.FindAllStringSubmatch(lineFeeds(contract), -1) {
		needed = append(needed, found[1])
	}
	text := importedType.ReplaceAllString(lineFeeds(contract), "")
	text = strings.ReplaceAll(text, "\n\n\n", "\n\n") + "\n// What the server sends.\n"
	for i := 0; i < len(needed); i++ {
		text += "\n" + messages[needed[i]]
		for _, found := range propertyType.FindAllStringSubmatch(messages[needed[i]], -1) {
			if !slices.Contains(needed, found[1]) {
				needed = append(needed, found[1])
			}
		}
	}
	return text, nil
}

// lineFeeds undoes what git does to a checkout on Windows.
func lineFeeds(text []byte) string { return strings.ReplaceAll(string(text), "\r\n", "\n") }
