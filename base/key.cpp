#include "abax/base/key.hpp"

#include <fmt/format.h>

#include <boost/uuid/name_generator_sha1.hpp>

namespace abax {

std::string digest(std::string_view text) {
  const boost::uuids::name_generator_sha1 hash(boost::uuids::ns::oid());
  const boost::uuids::uuid bytes = hash(text.data(), text.size());
  return fmt::format("{:02x}", fmt::join(bytes.begin(), bytes.end(), ""));
}

}  // namespace abax
