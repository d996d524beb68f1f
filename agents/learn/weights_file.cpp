#include "abax/agents/learn/weights_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "abax/base/diagnostic.hpp"
#include "abax/base/key.hpp"
#include "abax/base/text.hpp"

namespace abax::learn {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kind = "abax weights";
constexpr std::size_t largest_file = std::size_t{32} << 20;

// One string, since an array would take a JSON reader many times the time and memory.
std::string numbers_of(const Weights& weights) {
  std::string text;
  std::array<char, 8> digits{};
  for (const auto& weight : weights) {
    for (const std::int16_t number : weight) {
      if (!text.empty()) text += ' ';
      text.append(digits.data(), std::to_chars(digits.data(), digits.data() + 8, number).ptr);
    }
  }
  return text;
}

// As many as can be read. The digest shows whether that is all of them.
Weights weights_of(const std::string& text) {
  Weights weights;
  for (const char *next = text.data(), *end = next + text.size(); next < end;) {
    for (std::int16_t& number : weights.emplace_back()) {
      const auto read = std::from_chars(next, end, number);
      if (read.ec != std::errc{}) return weights;
      next = read.ptr == end ? end : read.ptr + 1;
    }
  }
  return weights;
}

Json sample_json(const Sample& sample) {
  Json mirrors = Json::array();
  for (const Symmetry& mirror : sample.symmetries)
    mirrors.push_back({{"swaps_sides", mirror.swaps_sides}, {"images", mirror.images}});
  return {{"fewest_pieces", sample.fewest_pieces},
          {"most_pieces", sample.most_pieces},
          {"mirrors", mirrors}};
}

Sample sample_in(const Json& json) {
  Sample sample{json.at("fewest_pieces").get<int>(), json.at("most_pieces").get<int>(), {}};
  for (const Json& mirror : json.at("mirrors")) {
    sample.symmetries.push_back(
        {"", mirror.at("images").get<std::vector<Cell>>(), mirror.at("swaps_sides").get<bool>()});
  }
  return sample;
}

std::string digest_with(const Learnt& learnt, const std::string& numbers) {
  const Training& training = learnt.training;
  return abax::digest_of(learnt.rules, fmt::format("{} {}", training.work, training.seed),
                         training.seek, sample_json(learnt.sample).dump(), numbers);
}

bool is_of_kind(std::string_view text) {
  return text.substr(0, 200).find(fmt::format("\"{}\"", kind)) != std::string_view::npos;
}

}  // namespace

std::string digest_of(const Learnt& learnt) {
  return digest_with(learnt, numbers_of(learnt.weights));
}

std::string weights_text(const Learnt& learnt) {
  const std::string numbers = numbers_of(learnt.weights);
  const Json json{{"kind", kind},
                  {"format", weights_format},
                  {"game", learnt.game},
                  {"options", learnt.options},
                  {"rules", learnt.rules},
                  {"work", learnt.training.work},
                  {"seed", learnt.training.seed},
                  {"seek", learnt.training.seek},
                  {"games", learnt.games},
                  {"positions", learnt.positions},
                  {"digest", digest_with(learnt, numbers)},
                  {"survey", sample_json(learnt.sample)},
                  {"weights", numbers}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Learnt weights_in(const std::string& text, const std::string& name) {
  const auto refusal = [&](const std::string& cause) {
    return Error(fmt::format("{} {}", printable(name, 1000), cause));
  };
  const std::string damaged = "is damaged; `abax learn` writes such weights anew";
  const auto shallow = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > 8) throw refusal("is not a file of weights");
    return true;
  };
  const Json json = Json::parse(text, shallow, false);
  if (!json.is_object() || json.value("kind", Json()) != kind)
    throw refusal(is_of_kind(text) ? damaged : "is not a file of weights; `abax learn` writes one");
  try {
    if (const int format = json.at("format").get<int>(); format != weights_format) {
      throw refusal(fmt::format("holds weights of format {}, and this release reads format {}",
                                format, weights_format));
    }
    Learnt learnt{json.at("game").get<std::string>(),
                  json.at("options").get<Settings>(),
                  json.at("rules").get<std::string>(),
                  {json.at("work").get<std::uint64_t>(), json.at("seed").get<std::uint64_t>(),
                   json.at("seek").get<std::string>()},
                  json.at("games").get<std::uint64_t>(),
                  json.at("positions").get<std::uint64_t>(),
                  sample_in(json.at("survey")),
                  weights_of(json.at("weights").get_ref<const std::string&>())};
    if (json.at("digest") != digest_of(learnt)) throw refusal(damaged);
    return learnt;
  } catch (const Json::exception&) {
    throw refusal(damaged);
  }
}

std::string read_weights_text(const std::filesystem::path& path) {
  const auto refusal = [&](const std::string& cause) {
    return Error(fmt::format("cannot read {}: {}", printable(path.string(), 1000), cause));
  };
  std::ifstream file = open_input(path);
  std::string bytes;
  for (std::array<char, 65'536> block{}; file.read(block.data(), block.size()).gcount() > 0;) {
    bytes.append(block.data(), file.gcount());
    if (bytes.size() > largest_file)
      throw refusal(fmt::format("no file of weights is over {} MB", largest_file >> 20));
  }
  try {
    return decoded(path.string(), bytes).text;
  } catch (const Error&) {
    throw refusal("it is damaged, or not a file of weights");
  }
}

FileKind weights_file() {
  return {"a file of weights",
          [](std::istream& file) {
            return head_of(file).starts_with(fmt::format(R"({{"kind":"{}")", kind));
          },
          [](std::istream& file) {
            try {
              const std::string text = rest_of(file);
              return weights_text(weights_in(text, "")) == text;
            } catch (const Error&) {
              return false;
            }
          }};
}

}  // namespace abax::learn
