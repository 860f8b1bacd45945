package server_test

import (
	"io"
	"strings"
	"testing"

	"github.com/hovershell/hovershell/server"
	"github.com/hovershell/hovershell/sim"
	"github.com/hovershell/hovershell/sim/tanks"
)

func TestNoErrorOrHelpRepeatsAWebhooksAddress(t *testing.T) {
	const address = "http://127.0.0.1:1/SECRET"
	for says, flags := range map[string][]string{
		"--webhook: address number 2": {"--webhook", address + ",127.0.0.1/SECRET"},
		"--webhook-events takes":      {"--webhook-events", address},
		"put commas between":          {"--webhook", address, address},
		"unknown flag --webhooks":     {"--webhooks=" + address},
	} {
		if err := tryToStart(t, []sim.Game{tanks.Game()}, flags...); err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%q: got %v, want %q", flags, err, says)
		}
	}
	t.Setenv("HOVERSHELL_WEBHOOK", address)
	var help strings.Builder
	err := server.New(tanks.Game()).Run(t.Context(), []string{"serve", "--help"}, &help, io.Discard)
	if err != nil || !strings.Contains(help.String(), "--webhook=URL,...") || strings.Contains(help.String(), "SECRET") {
		t.Errorf("the help is %s: %v", &help, err)
	}
}
