// Package ui is what terminal pages are made of: a stack of Bubble Tea models, the
// commands that move between them, and small parts such as a menu, a form and a
// table. It knows nothing of rooms, accounts or locks.
//
// A page is a [tea.Model], and a [Stack] treats it so:
//
//   - Init runs each time that the page comes to the top.
//   - A key arrives as a [Key], and a paste as a [tea.PasteMsg].
//   - Later keys wait for a command's answer, so they reach the page that it leads
//     to. Wrap a command in [Background] if they should not; [After] and [Loader] do.
//   - An answer is dropped if the top page has changed since it was asked for.
//   - Q arrives as Esc, and on a phone Y and X answer a notice, unless the page is a [Typist].
//   - A tap arrives as the keys that it stands for.
//   - An answer that is an error is shown as news, until the next key.
package ui
