#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace rootsig::ui {

inline QString qt(std::string_view utf8) {
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QStringList qt(const std::vector<std::string>& items) {
    QStringList list;
    for (const std::string& item : items)
        list << qt(item);
    return list;
}

/// For rich-text labels and tooltips, so that users' text stays text.
inline QString escaped(std::string_view utf8) {
    return qt(utf8).toHtmlEscaped();
}

/// The core's messages are clauses; on their own they need a capital.
inline QString capitalized(QString text) {
    if (!text.isEmpty() && (text.size() == 1 || text[1].isLower() || text[1].isSpace()) && !text.startsWith("clang"))
        text[0] = text[0].toUpper();
    return text;
}

/// A tooltip that wraps, from plain text.
inline QString tooltip(std::string_view title, std::string_view text) {
    return "<p>" + (title.empty() ? QString() : "<b>" + escaped(title) + "</b><br>") + escaped(text) + "</p>";
}

/// For menus and tabs, where '&' would mark a shortcut.
inline QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

} // namespace rootsig::ui
