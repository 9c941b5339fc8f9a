#include "app/studio/file_location.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace rootsig::ui {

FileLocation locationNamedBy(const QString& argument) {
    static const QRegularExpression lastNumber(R"(^(.+):([0-9]{1,9}):?$)");
    FileLocation location{argument};
    for (int taken = 0; taken < 2 && !QFileInfo::exists(location.path); ++taken) {
        const QRegularExpressionMatch match = lastNumber.match(location.path);
        if (!match.hasMatch())
            break;
        location = {match.captured(1), match.captured(2).toInt(), location.line};
    }
    return location;
}

} // namespace rootsig::ui
