#include "abax/base/signals.hpp"

#include <csignal>
#include <initializer_list>

#include "abax/base/files.hpp"

namespace abax {
namespace {

std::atomic<bool> stop_asked = false, signals_end_program = false;
std::atomic<int> stop_signal = 0;

void end_program(int signal) {
  if (defer_past_temporaries(signal)) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void ask_to_stop(int signal) {
  stop_signal = signal;
  stop_asked = true;
  std::signal(signal, end_program);
}

// A program started by `nohup` goes on ignoring a hang-up.
void unless_ignored(int signal, void (*handler)(int)) {
  if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, handler);
}

}  // namespace

StopOnSignal::StopOnSignal() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, ask_to_stop);
  unless_ignored(SIGHUP, ask_to_stop);
}

StopOnSignal::~StopOnSignal() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) unless_ignored(signal, end_program);
}

const std::atomic<bool>* StopOnSignal::flag() { return &stop_asked; }

int StopOnSignal::exit_status() { return 128 + stop_signal; }

void end_cleanly_on_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) unless_ignored(signal, end_program);
  signals_end_program = true;
}

bool ends_on_signals() { return signals_end_program; }

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace abax
