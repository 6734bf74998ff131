// These run in one process, so that they share a browser.
import "./replay_test";
import "./controls_test";
import "./opening_test";
import "./navigation_test";
