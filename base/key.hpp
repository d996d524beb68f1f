// The key of anything that is cached or stored: a digest of all that the answer reads.
// Take a struct apart with a structured binding to put it in a key. A field that is added to the
// struct then stops the build, until someone has said whether the answer reads it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace abax {

// 32 hexadecimal digits. Stores and study seeds depend on these values, so they never change.
std::string digest(std::string_view text);

// Writes text, whole numbers, and options, pairs and lists of them, alike on every machine. `Self`
// adds other types, each with a `put_fields`. Stored digests depend on this form: never change it.
template <class Self>
class KeyWriter {
 public:
  template <class... Values>
  void put(const Values&... values) {
    (write(values), ...);
  }
  std::string key() const { return digest(text_); }

 private:
  explicit KeyWriter(bool punctuated = true) : punctuated_(punctuated) {}
  friend Self;

  template <class Value>
  void write(const Value& value) {
    if constexpr (requires(Self & self) { self.put_fields(value); }) {
      static_cast<Self&>(*this).put_fields(value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      const std::string_view text = value;
      text_.append(std::to_string(text.size())).append(":").append(text);
      punctuate(' ');
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      text_.append(std::to_string(static_cast<std::int64_t>(value))).append(" ");
    } else {
      punctuate('[');
      for (const auto& item : value) write(item);
      punctuate(']');
    }
  }
  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : write("none");
  }
  template <class First, class Second>
  void write(const std::pair<First, Second>& pair) {
    put(pair.first, pair.second);
  }
  void punctuate(char mark) {
    if (punctuated_) text_ += mark;
  }

  bool punctuated_;
  std::string text_;
};

class Key : public KeyWriter<Key> {
 public:
  explicit Key(bool punctuated = true) : KeyWriter(punctuated) {}
};

template <class... Values>
std::string key_of(const Values&... values) {
  Key key;
  key.put(values...);
  return key.key();
}

// The same, for texts alone, whatever lists they come in. Stores hold keys of both forms.
template <class... Texts>
std::string digest_of(const Texts&... texts) {
  Key key(false);
  key.put(texts...);
  return key.key();
}

}  // namespace abax
