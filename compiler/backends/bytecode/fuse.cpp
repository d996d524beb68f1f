#include <algorithm>
#include <map>
#include <numeric>

#include "abax/compiler/backends/bytecode/listing.hpp"

namespace abax::compiler::bytecode {
namespace {

// The step that gives the same result with its operands swapped.
std::optional<Step> swapped(Step step) {
  if (step == Step::and_not) return Step::not_and;
  if (step == Step::subtract) return Step::subtract_from;
  const bool commutes =
      step == Step::bit_and || step == Step::bit_or || step == Step::bit_xor || step == Step::add;
  return commutes ? std::optional(step) : std::nullopt;
}

class Fuser {
 public:
  explicit Fuser(Listing& listing)
      : listing_(listing), lines_(listing.lines), names_(listing.places.size()) {}

  void run() {
    read_in_place();
    uses_.resize(names_);
    for (const FlatOp& line : lines_) {
      for (const Name operand : line.operands) ++uses_[operand];
    }
    scan(&Fuser::shorten_test);
    scan(&Fuser::join_chain);
    scan(&Fuser::write_in_place);
    std::erase_if(lines_, [](const FlatOp& line) { return line.kind == FlatOp::Kind::removed; });
  }

 private:
  bool is_value(Name name) const { return listing_.places[name].kind == Place::Kind::value; }

  // A value that is a copy of something which stays as it is can be read from there.
  void read_in_place() {
    const std::vector<std::size_t> last = last_needs(listing_);
    std::vector<std::vector<std::size_t>> writes(names_);
    std::vector<std::size_t> upheavals;
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      const FlatOp& line = lines_[at];
      if (line.result != no_name && !is_value(line.result)) writes[line.result].push_back(at);
      if (line.is(Code::next_bit)) writes[line.operands[0]].push_back(at);
      if (line.changes_state) upheavals.push_back(at);
    }
    std::vector<Name> source(names_);
    std::iota(source.begin(), source.end(), 0);
    for (std::size_t at = 0; at < lines_.size(); ++at) {
      FlatOp& line = lines_[at];
      for (Name& operand : line.operands) operand = source[operand];
      if (!line.is(Step::copy)) continue;
      const auto none_while_needed = [&](const std::vector<std::size_t>& changes) {
        const auto next = std::ranges::upper_bound(changes, at);
        return next == changes.end() || *next >= last[line.result];
      };
      const Name from = line.operands[0];
      const bool of_state = listing_.places[from].kind == Place::Kind::state;
      if (line.result == from || (is_value(line.result) && none_while_needed(writes[from]) &&
                                  (!of_state || none_while_needed(upheavals)))) {
        source[line.result] = from;
        line = {FlatOp::Kind::removed};
      }
    }
  }

  // Shows each line to `change`. Lines are counted from 1 in what is known of those before it.
  void scan(void (Fuser::*change)(FlatOp&)) {
    written_.assign(names_, 0);
    touched_.assign(names_, 0);
    boundary_ = 0;
    for (std::size_t number = 1; number <= lines_.size(); ++number) {
      FlatOp& line = lines_[number - 1];
      (this->*change)(line);
      for (const Name operand : line.operands) touched_[operand] = number;
      if (line.result != no_name) written_[line.result] = touched_[line.result] = number;
      if (line.is_boundary()) boundary_ = number;
    }
  }

  // The line that makes a value for one use alone, if nothing but plain lines lies between them.
  FlatOp* maker_of(Name name) {
    const bool near = is_value(name) && uses_[name] == 1 && written_[name] > boundary_;
    return near ? &lines_[written_[name] - 1] : nullptr;
  }

  // The same, if it would give the same result here.
  FlatOp* movable_maker_of(Name name) {
    FlatOp* maker = maker_of(name);
    const auto is_unchanged = [&](Name operand) { return written_[operand] < written_[name]; };
    const bool movable = maker != nullptr && maker->kind == FlatOp::Kind::chain &&
                         std::ranges::all_of(maker->operands, is_unchanged);
    return movable ? maker : nullptr;
  }

  // A jump need not make a mask to test a word, nor turn a mask round.
  void shorten_test(FlatOp& line) {
    while (line.is(Code::jump_if_zero) || line.is(Code::jump_if_nonzero)) {
      FlatOp* maker = movable_maker_of(line.operands[0]);
      if (maker == nullptr) return;
      const Place& second = listing_.places[maker->operands[1]];
      const auto with = [&](std::uint64_t bits) {
        return second.kind == Place::Kind::constant && second.number == bits;
      };
      const bool turns =
          (maker->is(Step::bit_xor) && with(~0ULL)) || (maker->is(Step::equal) && with(0));
      if (!turns && !maker->is(Step::nonzero)) return;
      const bool still_a_mask = maker->is(Step::bit_xor);
      if (turns)
        line.code = line.is(Code::jump_if_zero) ? Code::jump_if_nonzero : Code::jump_if_zero;
      line.operands = {maker->operands[0]};
      *maker = {FlatOp::Kind::removed};
      if (!still_a_mask) return;
    }
  }

  void join_chain(FlatOp& line) {
    if (line.kind != FlatOp::Kind::chain) return;
    // The later maker first, since the processor would wait longest for that one.
    const std::size_t later = written_[line.operands[1]] > written_[line.operands[0]] ? 1 : 0;
    for (const std::size_t side : {later, 1 - later}) {
      FlatOp* maker = movable_maker_of(line.operands[side]);
      const auto step = side == 0 ? line.chain[0] : swapped(line.chain[0]);
      if (maker == nullptr || !step || maker->chain.back() != Step::none) continue;
      Chain chain = maker->chain;
      *std::ranges::find(chain, Step::none) = *step;
      if (!code_of(chain)) continue;
      maker->operands.push_back(line.operands[1 - side]);
      line.chain = chain;
      line.operands = std::move(maker->operands);
      *maker = {FlatOp::Kind::removed};
      return;
    }
  }

  // A value that is only copied can be made where it is going.
  void write_in_place(FlatOp& line) {
    if (!line.is(Step::copy)) return;
    FlatOp* maker = maker_of(line.operands[0]);
    const std::size_t made = written_[line.operands[0]];
    if (maker == nullptr || touched_[line.result] > made) return;
    maker->result = line.result;
    written_[line.result] = touched_[line.result] = made;
    line = {FlatOp::Kind::removed};
  }

  Listing& listing_;
  std::vector<FlatOp>& lines_;
  std::size_t names_;
  std::vector<std::size_t> uses_, written_, touched_;  // by name
  std::size_t boundary_ = 0;
};

}  // namespace

std::optional<Code> code_of(const Chain& chain) {
  static const std::map<Chain, Code> codes = [] {
    std::map<Chain, Code> all;
    auto number = static_cast<std::uint32_t>(Code::first_chain);
    for (const Chain& known : chains) all[known] = static_cast<Code>(number++);
    return all;
  }();
  const auto found = codes.find(chain);
  return found != codes.end() ? std::optional(found->second) : std::nullopt;
}

void fuse(Listing& listing) { Fuser(listing).run(); }

}  // namespace abax::compiler::bytecode
