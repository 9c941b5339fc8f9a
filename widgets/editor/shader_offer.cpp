#include "widgets/editor/shader_offer.h"

#include "core/analysis/named_shaders.h"
#include "widgets/common/qt_text.h"

#include <QFileInfo>
#include <QMenu>

namespace rootsig::ui {

ShaderOffer::ShaderOffer(Document& document, Attach attach) : document_(document), attach_(std::move(attach)) {
    connect(&document, &Document::changed, this, &ShaderOffer::refresh);
}

QStringList ShaderOffer::unattached() {
    const Analysis& analysis = document_.snapshot()->analysis;
    if (const std::pair sought(document_.path(), analysis.namedShaders); std::exchange(sought_, sought) != sought)
        found_ = document_.path().isEmpty() ? QStringList() : qt(findNamedShaders(analysis));
    QStringList paths = found_;
    for (const Attachment& attachment : document_.attachments())
        paths.removeIf([&](const QString& path) {
            return attachment.isFromProject ? attachment.files->sources.contains(path)
                                            : path == attachment.path || path.startsWith(attachment.path + '/');
        });
    return paths;
}

void ShaderOffer::refresh() {
    const QStringList paths = isClosed_ ? QStringList() : unattached();
    if (paths.isEmpty() || !document_.signature())
        return hide();
    const QString name = qt(document_.signature()->name());
    // Which of several shaders goes with which of several signatures is for the user to say.
    const bool needsChoice = paths.size() > 1 && document_.snapshot()->analysis.signatures.size() > 1;
    const QString first = QFileInfo(paths.front()).fileName();
    const QString message =
        paths.size() == 1
            ? tr("This file uses %1. Attach it to check it against %2.").arg(first, name)
            : tr("This file uses %1 and %2 more. Attach %3 to check them against %4.")
                  .arg(first, QString::number(paths.size() - 1), needsChoice ? tr("some") : tr("them"), name);
    if (std::exchange(message_, message) == message && !isHidden())
        return;
    const Button accept = needsChoice ? Button{tr("Choose…"), [this] { choose(unattached()); }}
                                      : Button{paths.size() == 1 ? tr("Attach It") : tr("Attach Them"),
                                               [this] { attach_(unattached()); }};
    say(Severity::Note, message, {accept, {tr("Close"), [this] { isClosed_ = true; }}});
}

void ShaderOffer::choose(const QStringList& paths) {
    show();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const QString& path : paths)
        menu->addAction(withoutMnemonics(QFileInfo(path).fileName()), this, [this, path] { attach_({path}); });
    menu->popup(mapToGlobal(rect().bottomRight() - QPoint(menu->sizeHint().width(), 0)));
}

} // namespace rootsig::ui
