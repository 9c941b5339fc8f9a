#include "widgets/document/examples.h"

#include "widgets/common/qt_text.h"

#include <QFile>

namespace rootsig::ui {

QList<Example> examples() {
    QList<Example> all;
    for (const char* name : {"forward-pass", "compute", "bindless", "mesh", "ray-tracing"}) {
        const QString fileName = name + QString(".rootsig");
        QFile file(":/examples/" + fileName);
        const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        // The first line reads "// Title: description".
        const QString heading = QString::fromUtf8(text.left(text.indexOf('\n')).mid(2));
        all.append({fileName, heading.section(':', 0, 0).trimmed(), capitalized(heading.section(':', 1).trimmed()),
                    text.toStdString()});
    }
    return all;
}

} // namespace rootsig::ui
