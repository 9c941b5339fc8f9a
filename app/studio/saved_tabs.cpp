#include "app/studio/saved_tabs.h"

#include "core/base/files.h"
#include "widgets/common/qt_text.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTabBar>

namespace rootsig::ui {
namespace {

constexpr int formatVersion = 1;
constexpr int writeDelayMs = 500;

QJsonObject tabAsJson(const EditorPage& page) {
    const Document& document = page.document();
    const auto [line, column] = page.editor().lineAndColumn();
    QJsonObject tab{{"path", document.path()}, {"line", line}, {"column", column}};
    if (const std::optional<Origin>& origin = document.origin()) {
        tab["path"] = origin->path;
        tab["part"] = static_cast<int>(origin->signature);
    } else if (document.signature()) {
        tab["signature"] = qt(document.signature()->name());
    }
    return tab;
}

} // namespace

SavedTabs::SavedTabs(Workspace& workspace, EditorTabs& tabs, FileCommands& files, const QString& folder,
                     QObject* parent)
    : QObject(parent), workspace_(workspace), tabs_(tabs), files_(files), path_(QDir(folder).filePath("tabs.json")),
      lock_(path_ + ".lock") {
    QDir().mkpath(folder);
    // A lock goes stale when its process ends, never by age.
    lock_.setStaleLockTime(0);
    timer_.setSingleShot(true);
    timer_.setInterval(writeDelayMs);
}

bool SavedTabs::restore() {
    if (!lock_.tryLock())
        return false;
    const QJsonObject stored =
        QJsonDocument::fromJson(QByteArray::fromStdString(readFile(path_.toStdString()).value_or(""))).object();
    if (stored["version"].toInt() > formatVersion)
        return false;
    // A file that brings the program down must not do so at every start.
    QFile::remove(path_);
    follow();
    // First, so that the tabs keep the front and the focus.
    if (const QString folder = stored["folder"].toString(); QFileInfo::exists(folder))
        emit files_.folderOpened(folder);
    Document* current = nullptr;
    QStringList missing;
    for (const QJsonValueConstRef item : stored["tabs"].toArray()) {
        const QJsonObject tab = item.toObject();
        Document* document = restoreTab(tab);
        if (!document)
            missing << QFileInfo(tab["path"].toString()).fileName();
        else if (tab["current"].toBool())
            current = document;
    }
    if (current) {
        workspace_.activate(current);
        tabs_.pageOf(current)->setFocus();
    }
    if (!missing.isEmpty())
        emit workspace_.announced(tr("Could not open again: %1").arg(missing.join(", ")));
    store(false);
    return !workspace_.documents().isEmpty() || !openFolder_.isEmpty();
}

Document* SavedTabs::restoreTab(const QJsonObject& tab) {
    Document* document = workspace_.open(tab["path"].toString(), static_cast<size_t>(std::max(tab["part"].toInt(), 0)))
                             .value_or(nullptr);
    if (!document)
        return nullptr;
    const Analysis& analysis = document->snapshot()->analysis;
    if (const FoundSignature* shown = analysis.find(tab["signature"].toString().toStdString()))
        document->chooseSignature(analysis.indexOf(*shown));
    tabs_.pageOf(document)->editor().goTo(tab["line"].toInt(), tab["column"].toInt());
    return document;
}

void SavedTabs::follow() {
    const auto soon = qOverload<>(&QTimer::start);
    connect(&timer_, &QTimer::timeout, this, [this] { store(false); });
    connect(&tabs_, &EditorTabs::titleChanged, &timer_, soon);
    connect(tabs_.tabBar(), &QTabBar::tabMoved, &timer_, soon);
    connect(&workspace_, &Workspace::aboutToRemove, &timer_, soon);
    connect(&files_, &FileCommands::folderOpened, this, [this](const QString& folder) {
        openFolder_ = folder.isEmpty() ? folder : QFileInfo(folder).absoluteFilePath();
        timer_.start();
    });
    connect(&files_, &FileCommands::aboutToCloseAll, this, [this] {
        store(true);
        lock_.unlock();
    });
}

void SavedTabs::store(bool isClosing) {
    if (!lock_.isLocked())
        return;
    QJsonArray tabs;
    for (int index = 0; index < tabs_.count(); ++index) {
        const auto* page = qobject_cast<EditorPage*>(tabs_.widget(index));
        if (!page)
            continue;
        // After a crash, a blob's edited text comes back from its recovery copy, in a tab of its own.
        const Document& document = page->document();
        if (document.origin() ? document.isModified() && !isClosing : document.path().isEmpty())
            continue;
        QJsonObject tab = tabAsJson(*page);
        if (index == tabs_.currentIndex())
            tab["current"] = true;
        tabs << tab;
    }
    const QJsonObject stored{{"version", formatVersion}, {"tabs", tabs}, {"folder", openFolder_}};
    const std::string bytes = QJsonDocument(stored).toJson().toStdString();
    if (fileHolds(path_.toStdString(), bytes))
        return;
    if (const Result<void> written = writeFile(path_.toStdString(), bytes); !written)
        emit workspace_.announced(tr("The open tabs cannot be remembered: %1").arg(qt(written.error())));
}

} // namespace rootsig::ui
