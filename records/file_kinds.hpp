// The kinds of file that commands write, for `Overwrite`. Rule files are of none of them, so that
// no game, parent or library is replaced, by whatever path it is named.
#pragma once

#include "abax/base/files.hpp"

namespace abax {

FileKind diagram_file();
FileKind kernel_file();

// Whether these show no sign of an edit.
bool are_records_as_written(std::istream& file);
// Of a diagram or a page, whose last tag closes its first.
bool is_markup_as_written(const std::string& text);

}  // namespace abax
