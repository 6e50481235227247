"""The self-signed certificate. A browser lends its camera only to a page that came by HTTPS."""

import ipaddress
import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from device.data_folder import write_file

# The longest that iOS accepts.
_LIFE = timedelta(days=825)
# So that it is already valid for a phone whose clock is behind ours.
_BACKDATED = timedelta(days=30)


def tls_context(path: Path, names: Iterable[str], now: datetime | None = None) -> ssl.SSLContext:
    """With the certificate and key at `path`, which are made if absent, damaged or expired.

    A change of `names` makes no new one: the phone warns either way, and would warn again.
    """
    now = now or datetime.now(UTC)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, ValueError):
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > now:
            context.load_cert_chain(path)
            return context
    write_file(path, _new_pem(names, now))
    context.load_cert_chain(path)
    return context


def _new_pem(names: Iterable[str], now: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Skulltray")])
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - _BACKDATED)
        .not_valid_after(now - _BACKDATED + _LIFE - timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName(_alternatives(names)), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(serialization.Encoding.PEM) + private


def _alternatives(names: Iterable[str]) -> Iterable[x509.GeneralName]:
    for name in dict.fromkeys(names):
        try:
            yield x509.IPAddress(ipaddress.ip_address(name))
        except ValueError:
            # A computer may have a name that no address could hold.
            with suppress(UnicodeError):
                yield x509.DNSName(name.encode("idna").decode())
