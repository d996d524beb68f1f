#include "abax/cli/terminal.hpp"

#include "abax/api/text.hpp"
#include "abax/base/signals.hpp"
#include "abax/base/system.hpp"
#include "abax/base/text.hpp"

namespace abax::cli {

void print_notice(const std::string& notice) { fmt::print(stderr, "abax: notice: {}\n", notice); }

Progress::Progress(std::string label, InLogs in_logs)
    : label_(std::move(label)), in_logs_(in_logs), on_terminal_(is_terminal(stderr)) {}

Progress::~Progress() {
  if (on_terminal_ && shown_at_ > 0) std::fputs("\r\033[K", stderr);
}

void Progress::show(std::uint64_t games, double part) {
  if (!on_terminal_ && in_logs_ == InLogs::silent) return;
  const double now = clock_.seconds();
  if (now < shown_at_ + (on_terminal_ ? 0.1 : 15) || !(part > 0)) return;
  shown_at_ = now;
  fmt::print(stderr, "{}{}: {:.0f}%, {}, about {} to go{}", on_terminal_ ? "\r\033[K" : "",
             printable(label_, 20), 100 * part, counted(games, "game"),
             api::duration_text(now / part - now), on_terminal_ ? "" : "\n");
}

Terminal::Terminal() {
  json = false;
  interruption.stop = StopOnSignal::flag();
}

void Terminal::print(const std::string& text) {
  fmt::print("{}", text);
  std::fflush(stdout);
}

void Terminal::diagnose(const std::string& text) {
  progress_.reset();
  fmt::print(stderr, "{}\n", text);
}

void Terminal::progress(const std::string& label, std::uint64_t games, double part,
                        const std::function<Json()>& /*so_far*/) {
  if (!progress_) progress_.emplace(label);
  part < 1 ? progress_->show(games, part) : progress_.reset();
}

std::shared_ptr<void> Terminal::hold_signals() { return std::make_shared<StopOnSignal>(); }

}  // namespace abax::cli
