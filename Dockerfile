# One node. It has no store of its own: give it one with SAMEDEAL_REDIS.
FROM python:3.12-slim AS build
# Without a compiler the solver would install as plain Python, and be far slower.
RUN apt-get update && apt-get install --yes --no-install-recommends gcc libc6-dev
WORKDIR /source
COPY . .
RUN python -m venv /opt/samedeal \
    && /opt/samedeal/bin/pip install --no-cache-dir --constraint requirements.lock .

FROM python:3.12-slim
RUN useradd --uid 10001 --no-create-home --home-dir /tmp samedeal
# A new volume takes the owner of the folder that it is mounted on.
RUN install --directory --owner samedeal --mode 700 /backups
COPY --from=build /opt/samedeal /opt/samedeal
ENV PATH=/opt/samedeal/bin:$PATH PYTHONUNBUFFERED=1 SAMEDEAL_HOST=0.0.0.0
USER 10001
EXPOSE 8000
ENTRYPOINT ["samedeal"]
CMD ["serve"]
