tracewalk-config(5)

# NAME

tracewalk-config - settings, keymaps and themes of the trace browser

# DESCRIPTION

The files are YAML, under _$XDG_CONFIG_HOME/tracewalk_ (by default
_~/.config/tracewalk_). Each starts with *version: 1*. A mistake stops the
browser before it starts, with the file, the line and the cause.

# SETTINGS

_config.yaml_ may have any of these, shown with their defaults:

; example: settings .config/tracewalk/config.yaml
```
version: 1
keymap: default   # a name, or a file's path
theme: dark       # likewise
mouse: true       # false leaves the mouse to the terminal
ascii: false      # true draws only ASCII, as in the C locale
```

The keymaps that come with tracewalk are *default*, *vim* and *emacs*, and the themes
*dark*, *light*, *colour-blind-safe* and *monochrome*.

*--keymap* and *--theme* win over the settings. If *NO_COLOR* is set and not
empty, the theme is monochrome unless *--theme* is given. On a terminal without
colours it always is. Where no theme is named, it is *dark*, or *light* if the
terminal answers that its background is light.

Without the *ascii* setting, only ASCII is drawn where *TERM* is *linux* or a DEC
terminal such as *vt100*, since their fonts lack the other characters.

# OVERRIDING

_providers/NAME.yaml_ and _logs/NAME.yaml_ add or replace a provider or a format of log;
see *tracewalk-providers*(5) and *tracewalk-logs*(5).

_keymaps/NAME.yaml_ and _themes/NAME.yaml_ change only what they name. A file
with the name of a shipped one builds on that. Any other builds on *default* or
*dark*, or on what *extends: NAME* says.

# KEYMAPS

As _keymaps/default.yaml_, this changes a few of the default keys:

; example: settings .config/tracewalk/keymaps/default.yaml
```
version: 1
keys:
  ctrl-n: down
  g e: goto end       # two keys in a row, and an argument
  "#": jump           # asks for the name
  q: none             # unbinds
views:
  fields:             # only while this view has the focus
    space: open
```

A key is a character or one of *space*, *enter*, *tab*, *esc*, *backspace*,
*delete*, *insert*, *up*, *down*, *left*, *right*, *home*, *end*, *pgup*, *pgdn*
and *f1* to *f12*, after any of *ctrl-*, *alt-* and *shift-*. Quote punctuation.
A binding may have up to three keys, and replaces any that it starts or that
starts it. *tracewalk-browser*(7) lists the commands and views.

*vim* and *emacs* extend *default*. In *vim*, Tab goes forward through jumps, and
Ctrl-w w to the next pane.

# THEMES

As _themes/paper.yaml_, this is the theme *paper*:

; example: settings .config/tracewalk/themes/paper.yaml
```
version: 1
extends: light
roles:
  syscall: 33/blue
  cursor: bold red on 230
```

A style is any of *bold*, *dim*, *italic*, *underline* and *reverse*, a
foreground colour, and *on* with a background colour; or *plain*. A colour is
*default*, *black*, *red*, *green*, *yellow*, *blue*, *magenta*, *cyan*, *white*
or a number from 0 to 255. After a slash comes the colour for terminals with only
8; without it they get the nearest. What a style leaves out comes from *text*.

Frame
	text, faint, strong, header, header-name, border, title, focused-title, key,
	message, warning, error, match

Events and fields
	time, event-name, field-name, number, string, label, type

Time
	density, ruler, cursor, bookmark, loss, damage

States
	user, syscall, interrupted, softirq, runnable, blocked, idle, unknown, wakeup,
	graph, graph-range

Traces, and whatever else only needs telling apart
	series-1 to series-8

Laid over other roles, so usually just a background
	current-row, unfocused-row, window, selection, provisional, header

# SEE ALSO

*tracewalk*(1), *tracewalk-browser*(7)
