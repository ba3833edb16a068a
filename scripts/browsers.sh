# Firefox and WebKit, for the tests. Source it after setup.sh, whose functions it uses.

# Debian has no package of Firefox's driver.
need_firefox() {
  { have firefox-esr || have firefox || apt_install firefox-esr; } &&
    { have geckodriver || conda_install geckodriver || brew_install geckodriver; }
}

# WebKitGTK is Safari's engine on Linux. It cannot run without a display.
need_webkit() {
  { have WebKitWebDriver && have Xvfb; } || apt_install webkit2gtk-driver xvfb
}

need_other_browsers() {
  local status=0
  need_firefox || { say "could not install Firefox and geckodriver"; status=1; }
  need_webkit || { say "could not install WebKitWebDriver and Xvfb"; status=1; }
  return $status
}
