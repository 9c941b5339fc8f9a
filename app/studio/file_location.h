#pragma once

#include <QString>

namespace rootsig::ui {

/// Lines and columns count from 1, and 0 means that none was given.
struct FileLocation {
    QString path;
    int line = 0;
    int column = 0;

    bool operator==(const FileLocation&) const = default;
};

/// FILE, FILE:LINE or FILE:LINE:COLUMN, as compilers print them. Numbers that are part of an existing file's name stay
/// in it.
FileLocation locationNamedBy(const QString& argument);

} // namespace rootsig::ui
