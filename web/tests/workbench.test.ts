// One file for the runner, so that the scenarios share a front and a browser.
import "./answers";
import "./catalogue";
import "./playing";
import "./dice";
import "./racing";
import "./choosing";
import "./seating";
import "./analysing";
import "./editing";
import "./explaining";
import "./keeping";
import "./corrections";
import "./shelving";
import "./studying";
import "./publishing";
import "./answering";
import "./tracing";
