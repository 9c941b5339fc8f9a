#include "widgets/learn/course.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/lessons/lesson_ids.h"

#include <QCryptographicHash>
#include <QDir>
#include <QResource>
#include <QSettings>

namespace rootsig::ui {
namespace {

constexpr const char* builtInPath = ":/lessons";
constexpr const char* currentFolderKey = "courses/currentFolder";
constexpr const char* signaturesKey = "attempts";
constexpr const char* callsKey = "calls";

Result<std::string> bytesAt(const QString& path) {
    return path.startsWith(':') ? QResource(path).uncompressedData().toStdString() : readFile(path.toStdString());
}

std::string storedText(const QString& key, const std::string& start) {
    return QSettings().value(key, QByteArray::fromStdString(start)).toByteArray().toStdString();
}

/// An untouched lesson follows its file, which the teacher may yet change.
void storeText(const QString& key, const std::string& text, const std::string& start) {
    if (text == start)
        QSettings().remove(key);
    else
        QSettings().setValue(key, QByteArray::fromStdString(text));
}

} // namespace

LessonFolder readLessonFolder(const QString& path) {
    const QDir directory(path);
    LessonFolder folder{directory.canonicalPath()};
    for (const QString& name : directory.entryList({"*." + qt(lessonExtension)}, QDir::Files, QDir::Name)) {
        const std::string file = name.toStdString();
        Result<Lesson> lesson =
            bytesAt(directory.filePath(name))
                .map_error([&](const std::string& error) { return formatted("{}: {}", file, error); })
                .and_then([&](std::string bytes) { return readLesson(file, std::move(bytes)); });
        if (!lesson || lesson->failedTest)
            folder.errors << qt(lesson ? lesson->failedTest->describe(file) : lesson.error());
        if (lesson)
            folder.lessons.push_back(std::move(*lesson));
    }
    std::ranges::sort(folder.lessons, comesEarlierInCourse, &Lesson::id);
    return folder;
}

LessonFolder builtInLessons() {
    return readLessonFolder(builtInPath);
}

Course::Course(Workspace& workspace, QObject* parent) : QObject(parent), workspace_(workspace) {
    saver_.setSingleShot(true);
    saver_.setInterval(1000);
    connect(&saver_, &QTimer::timeout, this, &Course::saveAttempt);
    connect(&workspace, &Workspace::activated, this, &Course::changed);
    connect(&workspace, &Workspace::aboutToRemove, this, [this](const Document* document) {
        if (document == document_)
            release();
    });
}

QString Course::settingsKey(const QString& name) const {
    return "courses/" + QCryptographicHash::hash(folder_.path.toUtf8(), QCryptographicHash::Sha1).toHex() + '/' + name;
}

QString Course::presentIdOf(const QString& stored) const {
    const std::string id = stored.toStdString();
    const auto isRenumbered = [name = withoutLessonNumber(id)](const Lesson& lesson) {
        return !name.empty() && withoutLessonNumber(lesson.id) == name;
    };
    if (std::ranges::count(lessons(), id, &Lesson::id) != 0 || std::ranges::count_if(lessons(), isRenumbered) != 1)
        return stored;
    return qt(std::ranges::find_if(lessons(), isRenumbered)->id);
}

void Course::followRenumbering() const {
    QSettings settings;
    settings.setValue(settingsKey("current"), presentIdOf(settings.value(settingsKey("current")).toString()));
    QStringList passed = settings.value(settingsKey("passed")).toStringList();
    for (QString& id : passed)
        id = presentIdOf(id);
    settings.setValue(settingsKey("passed"), passed);
    for (const char* part : {signaturesKey, callsKey}) {
        settings.beginGroup(settingsKey(part));
        for (const QString& id : settings.childKeys())
            if (const QString present = presentIdOf(id); !settings.contains(present)) {
                settings.setValue(present, settings.value(id));
                settings.remove(id);
            }
        settings.endGroup();
    }
}

void Course::start(LessonFolder folder) {
    Document* old = release();
    folder_ = std::move(folder);
    QSettings settings;
    settings.setValue(currentFolderKey, folder_.path);
    followRenumbering();
    passed_ = settings.value(settingsKey("passed")).toStringList();
    const auto last =
        std::ranges::find(lessons(), settings.value(settingsKey("current")).toString().toStdString(), &Lesson::id);
    index_ = last == lessons().end() ? 0 : static_cast<size_t>(last - lessons().begin());
    openDocument();
    if (old)
        workspace_.remove(old);
}

void Course::resumeBuiltIn() {
    if (folder_.path == builtInPath)
        resume();
    else
        start(builtInLessons());
}

void Course::resume() {
    if (lessons().empty()) {
        LessonFolder last = readLessonFolder(QSettings().value(currentFolderKey, builtInPath).toString());
        start(last.lessons.empty() ? builtInLessons() : std::move(last));
    } else if (!document_) {
        openDocument();
    } else {
        workspace_.activate(document_);
        emit opened();
    }
}

void Course::goTo(size_t index) {
    Document* old = release();
    index_ = index;
    openDocument();
    // Removed last, so that none of the user's documents comes to the front in between.
    if (old)
        workspace_.remove(old);
}

void Course::openDocument() {
    QSettings().setValue(settingsKey("current"), qt(lesson().id));
    calls_ = storedText(attemptKey(callsKey), lesson().start.calls);
    auto document = std::make_unique<Document>(tr("Lesson %1.rootsig").arg(index_ + 1),
                                               storedText(attemptKey(signaturesKey), lesson().start.signature));
    document_ = document.get();
    document_->markKeptElsewhere();
    document_->setOptions(optionsFor(lesson()));
    connect(document_, &Document::changed, this, &Course::judge);
    connect(document_, &Document::titleChanged, this, [this] {
        // Saved to a file, it is the user's own.
        if (!document_->path().isEmpty()) {
            Options options = document_->options();
            options.shaders.clear();
            release()->setOptions(std::move(options));
            emit changed();
        }
    });
    workspace_.add(std::move(document));
    emit opened();
}

void Course::startAgain() {
    document_->buffer().replaceAll(lesson().start.signature);
    emit restarted();
}

void Course::setCalls(std::string calls) {
    if (document_ && std::exchange(calls_, std::move(calls)) != calls_)
        judge();
}

void Course::judge() {
    progress_ = judgeLesson(lesson(), document_->snapshot()->analysis, calls_);
    if (progress_.isComplete() && !isPassed(index_)) {
        passed_ << qt(lesson().id);
        QSettings().setValue(settingsKey("passed"), passed_);
    }
    saver_.start();
    emit changed();
}

void Course::saveAttempt() {
    saver_.stop();
    storeText(attemptKey(signaturesKey), document_->buffer().text(), lesson().start.signature);
    storeText(attemptKey(callsKey), calls_, lesson().start.calls);
}

Document* Course::release() {
    if (document_) {
        saveAttempt();
        document_->disconnect(this);
    }
    return std::exchange(document_, nullptr);
}

} // namespace rootsig::ui
