#include "abax/compiler/backends/sliced/numbers.hpp"

#include <algorithm>
#include <bit>

namespace abax::compiler::sliced {
namespace {

std::size_t digits_for(std::int64_t value) {
  return std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value));
}

Number added(Circuit& circuit, const Number& a, const Number& b, Wire carry) {
  Number sum{{}};
  for (std::size_t i = 0; i <= std::max(a.bits.size(), b.bits.size()); ++i) {
    sum.bits.push_back(circuit.parity(a[i], b[i], carry));
    carry = circuit.majority(a[i], b[i], carry);
  }
  return sum;
}

}  // namespace

Number Number::constant(std::int64_t value) {
  Number number{{}};
  for (std::size_t i = 0; i <= digits_for(value); ++i)
    number.bits.push_back((value >> i & 1) != 0 ? Wire::on : Wire::off);
  return number;
}

Number Number::natural(Wires digits) {
  digits.push_back(Wire::off);
  return {digits};
}

Number Number::within(std::int64_t low, std::int64_t high) const {
  Wires kept;
  for (std::size_t i = 0; i <= std::max(digits_for(low), digits_for(high)); ++i)
    kept.push_back((*this)[i]);
  if (low >= 0) kept.back() = Wire::off;
  return {kept};
}

// A chain of full adders for each digit, which keeps few wires alive.
Number count(Circuit& circuit, const Wires& wires) {
  Wires digits, column = wires;
  std::erase(column, Wire::off);
  for (std::size_t left = std::bit_width(column.size()); left > 0; --left) {
    Wire sum = column.empty() ? Wire::off : column[0];
    Wires carries;
    for (std::size_t i = 1; i < column.size(); i += 2) {
      const Wire third = i + 1 < column.size() ? column[i + 1] : Wire::off;
      carries.push_back(circuit.majority(sum, column[i], third));
      sum = circuit.parity(sum, column[i], third);
    }
    digits.push_back(sum);
    column = carries;
  }
  return Number::natural(digits);
}

Number add(Circuit& circuit, const Number& a, const Number& b) {
  return added(circuit, a, b, Wire::off);
}

Number subtract(Circuit& circuit, const Number& a, const Number& b) {
  Number complement = b;
  for (Wire& bit : complement.bits) bit = ~bit;
  return added(circuit, a, complement, Wire::on);
}

Number multiply(Circuit& circuit, const Number& a, const Number& b) {
  Number product, shifted = a;
  for (std::size_t i = 0; i < b.bits.size(); ++i) {
    const Number term = choose(circuit, b[i], shifted, {});
    product =
        i + 1 < b.bits.size() ? add(circuit, product, term) : subtract(circuit, product, term);
    shifted.bits.insert(shifted.bits.begin(), Wire::off);
  }
  return product;
}

Number choose(Circuit& circuit, Wire condition, const Number& yes, const Number& no) {
  Number chosen{{}};
  for (std::size_t i = 0; i < std::max(yes.bits.size(), no.bits.size()); ++i)
    chosen.bits.push_back(circuit.choose(condition, yes[i], no[i]));
  return chosen;
}

Wire less(Circuit& circuit, const Number& a, const Number& b) {
  return subtract(circuit, a, b).bits.back();
}

Wire equal(Circuit& circuit, const Number& a, const Number& b) {
  Wire differs = Wire::off;
  for (std::size_t i = 0; i < std::max(a.bits.size(), b.bits.size()); ++i)
    differs = circuit.either(differs, circuit.parity(a[i], b[i]));
  return ~differs;
}

Selection select_by_rank(Circuit& circuit, Number rank,
                         const std::vector<Alternative>& alternatives) {
  std::int64_t left = 0;
  for (const Alternative& alternative : alternatives) left += alternative.most;
  Selection found;
  Wires digits;
  Wire reached = Wire::on;
  for (const Alternative& alternative : alternatives) {
    if (alternative.most == 0) {
      found.chosen.push_back(Wire::off);
      continue;
    }
    rank = rank.within(0, left - 1);
    left -= alternative.most;
    const Number onward = subtract(circuit, rank, alternative.size);
    const Wire passes = left == 0 ? Wire::off : ~onward.bits.back();
    found.chosen.push_back(circuit.both(reached, ~passes));
    digits.resize(std::max(digits.size(), digits_for(alternative.most - 1)), Wire::off);
    for (std::size_t i = 0; i < digits_for(alternative.most - 1); ++i)
      circuit.or_both(digits[i], found.chosen.back(), rank[i]);
    reached = circuit.both(reached, passes);
    rank = onward;
  }
  found.rank = Number::natural(digits);
  return found;
}

}  // namespace abax::compiler::sliced
