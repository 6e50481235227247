"""Every refusal as one sentence: JSON for scripts, a small page for people."""

from flask import Blueprint, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from calibration.stored import CalibrationError
from device.cameras import CameraError
from device.data_folder import StorageError
from device.game.answers import StaleAnswerError
from device.game.campaigns import MOST_FILE_BYTES
from device.pin import TooManyTriesError, WrongPinError
from device.web.access import is_master
from device.web.limits import MAX_JSON_BYTES, MAX_SPELLBOOK_BYTES, MAX_UPLOAD_BYTES
from device.web.site import site
from rules import RuleError
from vision import PhotoError

blueprint = Blueprint("errors", __name__)

_STATUSES = {
    CameraError: 409,
    StaleAnswerError: 409,
    PhotoError: 400,
    CalibrationError: 400,
    WrongPinError: 401,
    StorageError: 507,
}
_TOO_LARGE = (
    f"That is too large. A photo may be {MAX_UPLOAD_BYTES // 2**20} MB, "
    f"a spellbook {MAX_SPELLBOOK_BYTES // 2**20} MB, "
    f"a campaign {MOST_FILE_BYTES // 2**20} MB, "
    f"and anything else {MAX_JSON_BYTES // 2**10} kB."
)


def _refusal(words: str, status: int) -> Response:
    browsing = request.accept_mimetypes.best == "text/html" and not request.path.startswith("/api")
    page = render_template("error.html", words=words) if browsing else jsonify(error=words)
    return make_response(page, status)


@blueprint.app_errorhandler(HTTPException)
def _http_error(error: HTTPException) -> Response:
    words = _TOO_LARGE if isinstance(error, RequestEntityTooLarge) else error.description
    response = _refusal(words or error.name, error.code or 500)
    response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    return response


@blueprint.app_errorhandler(TooManyTriesError)
def _locked_out(error: TooManyTriesError) -> Response:
    response = _refusal(str(error), 429)
    response.headers["Retry-After"] = str(error.seconds)
    return response


@blueprint.app_errorhandler(RuleError)
def _refused_by_the_rules(error: RuleError) -> Response:
    return _refusal(site().game.now.view(is_master()).refusal(error), 400)


def _known_error(error: Exception) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return _refusal(str(error), status)


for _kind in _STATUSES:
    blueprint.app_errorhandler(_kind)(_known_error)
