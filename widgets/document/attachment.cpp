#include "widgets/document/attachment.h"

#include "core/base/paths.h"
#include "widgets/common/qt_text.h"

#include <QFileInfo>
#include <QSettings>
#include <QUrl>

namespace rootsig::ui {
namespace {

QString settingsKeyOf(const QString& path) {
    return "attachedShaders/" + QUrl::toPercentEncoding(qt(canonicalPath(path.toStdString())));
}

} // namespace

GivenShaders Attachment::given() const {
    return {shaders(), signature.toStdString(), subobject.toStdString(), isOrigin || isFromProject};
}

QString Attachment::title() const {
    if (isFromProject)
        return QObject::tr("Its shaders in %1").arg(QFileInfo(path).fileName());
    return QFileInfo(path).fileName() + (array.isEmpty() ? QString() : '(' + array + ')');
}

std::vector<ShaderPtr> Attachment::shaders() const {
    std::vector<ShaderPtr> found = files ? files->shaders : std::vector<ShaderPtr>{};
    if (!array.isEmpty())
        std::erase_if(found, [suffix = '(' + array.toStdString() + ')'](const ShaderPtr& shader) {
            return !shader->path.ends_with(suffix);
        });
    return found;
}

Attachments rememberedAttachments(const QString& path) {
    Attachments attachments;
    for (const QVariant& entry : QSettings().value(settingsKeyOf(path)).toList()) {
        const QStringList fields = entry.toStringList();
        attachments.push_back({fields.value(0), fields.value(1), fields.value(2), fields.value(3)});
    }
    return attachments;
}

void rememberAttachments(const QString& path, const Attachments& attachments) {
    QVariantList entries;
    for (const Attachment& each : attachments)
        if (!each.isFromProject)
            entries << QVariant(QStringList{each.path, each.signature, each.array, each.subobject});
    if (entries.isEmpty())
        QSettings().remove(settingsKeyOf(path));
    else
        QSettings().setValue(settingsKeyOf(path), entries);
}

} // namespace rootsig::ui
